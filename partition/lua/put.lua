-- Sets or, with an empty value, removes fields of an open slot.
-- KEYS: slot. ARGV: field, value, field, value...
if redis.call('HEXISTS', KEYS[1], '#open') == 0 then return CLOSED end
for i = 1, #ARGV, 2 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', KEYS[1], ARGV[i])
  else
    redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
  end
end
return DONE
