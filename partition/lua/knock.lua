-- Judges an attempt, follows its pointer, and returns the candidate with their profile and credential.
-- It returns the candidate alone if these are in another slot, or not settled.
-- KEYS: slot, tallies. ARGV: lookup, tallies.
local p = redis.call('HMGET', KEYS[1], '#open', 'p' .. ARGV[1])
if not p[1] then return CLOSED end
if suspect(KEYS[2], ARGV[2]) then return SUSPECT end
local id = p[2]
if not id then return {} end
local v = redis.call('HMGET', KEYS[1],
  'd' .. id .. 'profile', 'd' .. id .. 'credential', 's' .. id .. 'profile', 's' .. id .. 'credential')
if not v[1] or v[3] or v[4] then return {id} end
return {id, v[1], v[2] or ''}
