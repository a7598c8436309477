-- Promotes the very entries that were flushed, in the epochs that they were flushed in, and returns a result for each.
-- KEYS: staged, and each entry's slot. ARGV, for each: candidate and document, epoch, and the entry's head.
local results, promoted = {}, {}

local function commit(slot, key, epoch, head)
  local v = redis.pcall('HMGET', slot, '#open', 's' .. key)
  if v[1] ~= epoch then return CLOSED end
  if v[2] and digest(v[2]) == digest(head) then
    redis.call('HSET', slot, 'd' .. key, v[2])
    redis.call('HDEL', slot, 's' .. key)
    promoted[#promoted + 1] = key
    return DONE
  end
  -- Somebody else has settled it, and may have saved over it since: within an epoch, that is the only way out of staging.
  local current = redis.call('HGET', slot, 'd' .. key)
  if current and (digest(current) == digest(head) or revision(current) > revision(head)) then return DONE end
  return STALE
end

for i = 1, #KEYS - 1 do
  results[i] = commit(KEYS[i + 1], ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i])
end
if #promoted > 0 then redis.call('SREM', KEYS[1], unpack(promoted)) end
return results
