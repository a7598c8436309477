-- Promotes the very entry that was flushed, in the epoch that it was flushed in.
-- KEYS: slot, staged. ARGV: candidate and document, epoch, digest.
local key = ARGV[1]
local v = redis.call('HMGET', KEYS[1], '#open', 's' .. key)
if v[1] ~= ARGV[2] then return CLOSED end
if v[2] and digest(v[2]) == ARGV[3] then
  redis.call('HSET', KEYS[1], 'd' .. key, v[2])
  redis.call('HDEL', KEYS[1], 's' .. key)
  redis.call('SREM', KEYS[2], key)
  return DONE
end
-- Somebody else may have settled it.
if digest(redis.call('HGET', KEYS[1], 'd' .. key)) == ARGV[3] then return DONE end
return STALE
