-- The scripts that judge an attempt go on from the prelude with this. entrance.go packs its tallies.
local SUSPECT = -7

local function suspect(key, tallies)
  if tallies == '' then return false end
  local a, latestA, b, latestB, c, latestC = struct.unpack('>I4I4I4I4I4I4', tallies)
  local paid = redis.call('BITFIELD', key, 'GET', 'u32', a, 'GET', 'u32', b, 'GET', 'u32', c)
  return paid[1] > latestA or paid[2] > latestB or paid[3] > latestC
end

