-- Adds to a counter that goes at 0, or when its life is over.
-- KEYS: counter. ARGV: amount, life in milliseconds.
local n = redis.call('INCRBY', KEYS[1], ARGV[1])
if n <= 0 then
  redis.call('DEL', KEYS[1])
elseif redis.call('PTTL', KEYS[1]) < 0 then
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
end
return n
