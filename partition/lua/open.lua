-- Swaps in a slot's loaded data, if it is still loading this epoch.
-- KEYS: slot, the loaded data. ARGV: epoch.
if redis.call('HGET', KEYS[1], '#loading') ~= ARGV[1] then
  redis.call('UNLINK', KEYS[2])
  return STALE
end
redis.call('RENAME', KEYS[2], KEYS[1])
return DONE
