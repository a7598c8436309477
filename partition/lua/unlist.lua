-- Drops a member of the staged set that has no staged entry, as after a rebuild.
-- KEYS: slot, staged. ARGV: candidate and document.
if redis.call('HEXISTS', KEYS[1], '#open') == 1 and redis.call('HEXISTS', KEYS[1], 's' .. ARGV[1]) == 1 then
  return STAGED
end
redis.call('SREM', KEYS[2], ARGV[1])
return DONE
