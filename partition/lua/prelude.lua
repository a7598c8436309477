-- Every script starts with this. fields.go describes the data, and scripts.go the results.
local DONE, CLOSED, SESSION_ENDED, SEALED, STAGED, STALE, UNTIMELY = 0, -1, -2, -3, -4, -5, -6
local NONE = '\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'

-- These read an entry, as internal/ledger/encoding.go lays it out.
local function digest(entry)
  return entry and string.sub(entry, 3, 18) or NONE
end

local function revision(entry)
  return #entry >= 22 and struct.unpack('>I4', entry, 19) or 0
end

local function previous(entry)
  return string.sub(entry, 31, 46)
end

local function arrival(entry)
  return (struct.unpack('>i8', entry, 55))
end

local function dropUnlessHash(key)
  if redis.call('TYPE', key).ok ~= 'hash' then redis.call('UNLINK', key) end
end

