-- Frees a slot that has moved away under this epoch or a later one.
-- KEYS: slot. ARGV: epoch.
local v = redis.call('HMGET', KEYS[1], '#epoch', '#open', '#loading')
if not v[1] or v[2] or v[3] or tonumber(v[1]) > tonumber(ARGV[1]) then return STALE end
redis.call('UNLINK', KEYS[1])
redis.call('HSET', KEYS[1], '#epoch', v[1])
return DONE
