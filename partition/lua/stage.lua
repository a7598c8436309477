-- Stages entries, and returns for each its slot's epoch or a refusal.
-- KEYS: staged, and each entry's slot. ARGV, for each: candidate and document, entry, and conditions:
-- profile digest 16 | session 16 | whether the entry ends the session 1.
local time = redis.call('TIME')
local now, results, staged = time[1] * 1000000 + time[2], {}, {}

local function stage(slot, key, entry, conditions)
  local id, profile, session = string.sub(key, 1, 8), string.sub(conditions, 1, 16), string.sub(conditions, 17, 32)
  -- A slot of the wrong type has no fields here, so it fails alone.
  local v = redis.pcall('HMGET', slot, '#open', 't' .. id, 'x' .. string.sub(key, 9),
    'd' .. key, 's' .. key, 'd' .. id .. 'profile', 's' .. id .. 'profile')
  if not v[1] then return CLOSED end
  if session ~= NONE and v[2] ~= session then return SESSION_ENDED end
  if v[3] then return SEALED end
  if v[5] or (profile ~= NONE and v[7]) then return STAGED end
  if digest(v[4]) ~= previous(entry) or (profile ~= NONE and digest(v[6]) ~= profile) then return STALE end

  -- The deadline was judged on the arrival, so that must be a true time on this clock.
  local age = now - arrival(entry)
  if age < -100000 or age > 15000000 then return UNTIMELY end

  redis.call('HSET', slot, 's' .. key, entry)
  staged[#staged + 1] = key
  if string.byte(conditions, 33) == 1 then redis.call('HDEL', slot, 't' .. id) end
  return tonumber(v[1])
end

for i = 1, #KEYS - 1 do
  results[i] = stage(KEYS[i + 1], ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i])
end
if #staged > 0 then redis.call('SADD', KEYS[1], unpack(staged)) end
return results
