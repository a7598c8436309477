-- Replaces or, with an empty value, removes a field of an open slot, if it is still as seen.
-- KEYS: slot. ARGV: field, the value seen, the new value, a field that must be absent, a field to remove as well.
local v = redis.call('HMGET', KEYS[1], '#open', ARGV[1], ARGV[4])
if not v[1] then return CLOSED end
if (v[2] or '') ~= ARGV[2] or v[3] then return STALE end
redis.call('HDEL', KEYS[1], ARGV[1], ARGV[5])
if ARGV[3] ~= '' then redis.call('HSET', KEYS[1], ARGV[1], ARGV[3]) end
return DONE
