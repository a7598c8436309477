-- Empties a Redis whose data is not from this run of it: an old snapshot lacks acknowledged saves.
-- KEYS: run, staged. ARGV: the slots' key prefix, their number.
local run = string.match(redis.call('INFO', 'server'), 'run_id:(%x+)')
if redis.call('GET', KEYS[1]) ~= run then
  for slot = 0, ARGV[2] - 1 do
    redis.call('UNLINK', ARGV[1] .. slot)
  end
  redis.call('UNLINK', KEYS[2])
  redis.call('SET', KEYS[1], run)
end
return DONE
