-- Stops a slot from serving or loading under any older epoch. Its data stays.
-- KEYS: slot. ARGV: epoch.
dropUnlessHash(KEYS[1])
if tonumber(redis.call('HGET', KEYS[1], '#epoch') or 0) >= tonumber(ARGV[1]) then return STALE end
redis.call('HDEL', KEYS[1], '#open', '#loading')
redis.call('HSET', KEYS[1], '#epoch', ARGV[1])
return DONE
