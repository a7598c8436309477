-- Stages an entry, and returns the slot's epoch.
-- KEYS: slot, staged. ARGV: candidate, document, entry, previous digest, profile digest, session, arrival, ends session.
local id, doc, profile, session = ARGV[1], ARGV[2], ARGV[5], ARGV[6]
local v = redis.call('HMGET', KEYS[1], '#open', 't' .. id, 'x' .. doc,
  'd' .. id .. doc, 's' .. id .. doc, 'd' .. id .. 'profile', 's' .. id .. 'profile')
if not v[1] then return CLOSED end
if session ~= NONE and v[2] ~= session then return SESSION_ENDED end
if v[3] then return SEALED end
if v[5] or (profile ~= NONE and v[7]) then return STAGED end
if digest(v[4]) ~= ARGV[4] or (profile ~= NONE and digest(v[6]) ~= profile) then return STALE end

-- The deadline was judged on the arrival, so that must be a true time on this clock.
local now = redis.call('TIME')
local age = now[1] * 1000000 + now[2] - ARGV[7]
if age < -100000 or age > 15000000 then return UNTIMELY end

redis.call('HSET', KEYS[1], 's' .. id .. doc, ARGV[3])
redis.call('SADD', KEYS[2], id .. doc)
if ARGV[8] == '1' then redis.call('HDEL', KEYS[1], 't' .. id) end
return tonumber(v[1])
