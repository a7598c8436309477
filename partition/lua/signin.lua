-- Starts a session, if the account is still what the password was checked against.
-- KEYS: slot, tallies. ARGV: candidate, session, profile digest, credential digest, tallies.
if suspect(KEYS[2], ARGV[5]) then return SUSPECT end
local id = ARGV[1]
local v = redis.call('HMGET', KEYS[1], '#open',
  'd' .. id .. 'profile', 'd' .. id .. 'credential', 's' .. id .. 'profile', 's' .. id .. 'credential')
if not v[1] then return CLOSED end
if v[4] or v[5] or digest(v[2]) ~= ARGV[3] or digest(v[3]) ~= ARGV[4] then return STALE end
redis.call('HSET', KEYS[1], 't' .. id, ARGV[2])
return DONE
