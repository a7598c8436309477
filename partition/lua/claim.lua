-- Erases a slot and marks it as loading an epoch, unless that or a newer one has been here.
-- KEYS: slot. ARGV: epoch.
dropUnlessHash(KEYS[1])
local v = redis.call('HMGET', KEYS[1], '#epoch', '#open', '#loading')
local here, epoch = tonumber(v[1] or 0), tonumber(ARGV[1])
if here > epoch or (here == epoch and (v[2] or v[3])) then return STALE end
redis.call('UNLINK', KEYS[1])
redis.call('HSET', KEYS[1], '#epoch', ARGV[1], '#loading', ARGV[1])
return DONE
