-- Promotes the very entry that was flushed, in the epoch that it was flushed in.
-- KEYS: slot, staged. ARGV: candidate and document, epoch, digest, revision.
local key = ARGV[1]
local v = redis.call('HMGET', KEYS[1], '#open', 's' .. key)
if v[1] ~= ARGV[2] then return CLOSED end
if v[2] and digest(v[2]) == ARGV[3] then
  redis.call('HSET', KEYS[1], 'd' .. key, v[2])
  redis.call('HDEL', KEYS[1], 's' .. key)
  redis.call('SREM', KEYS[2], key)
  return DONE
end
-- Somebody else has settled it, and may have saved over it since: within an epoch, that is the only way out of staging.
local current = redis.call('HGET', KEYS[1], 'd' .. key)
if current and (digest(current) == ARGV[3] or revision(current) > tonumber(ARGV[4])) then return DONE end
return STALE
