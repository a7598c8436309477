-- Counts a failed attempt, unless it has become suspect.
-- KEYS: tallies. ARGV: tallies, now, highest debt, and then each tally's place and cost.
if suspect(KEYS[1], ARGV[1]) then return SUSPECT end
local now = tonumber(ARGV[2])
for i = 4, #ARGV, 2 do
  local paid = math.max(redis.call('BITFIELD', KEYS[1], 'GET', 'u32', ARGV[i])[1], now)
  redis.call('BITFIELD', KEYS[1], 'SET', 'u32', ARGV[i], math.min(paid + ARGV[i + 1], now + ARGV[3]))
end
redis.call('EXPIRE', KEYS[1], ARGV[3])
return DONE
