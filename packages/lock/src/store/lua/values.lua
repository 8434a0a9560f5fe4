-- The value of a lock's key, which is one of:
--   <holder>                       exclusive, and the token is the proposal in the owner (see owner.ts)
--   <holder> \n= <token>           exclusive, with another token
--   shared:<permits> \n <holder>   shared: a 0 or a 1 for each permit's number, and one of the sharers
--   the same, then \n= <token> / <its permits>   shared by this holder alone
--   anything else                  another library's lock

local values = {}

local function proposalOf(holder)
  local digits = string.match(holder, '^[%w_:]+%.(%d+)@')
  return digits and #digits > 16 and tonumber(string.sub(digits, 1, 16)) or nil
end

function values.exclusive(holder, token)
  return proposalOf(holder) == tonumber(token) and holder or holder .. '\n=' .. token
end

function values.shared(permits, holder, only)
  if only then return 'shared:' .. permits .. '\n' .. holder .. '\n=' .. only.token .. '/' .. only.permits end
  return 'shared:' .. permits .. '\n' .. holder
end

-- The share, if it is the key's only one.
function values.onlyShare(value)
  local holder, token, permits = string.match(value, '^shared:[01]*\n(.*)\n=(%d+)/([%d,]*)$')
  return holder and { holder = holder, token = token, permits = permits }
end

-- For a value that is more than the holder itself: it has a token only while the key has one holder.
function values.isSoleHolder(value, holder)
  local at = string.find(value, holder .. '\n=', 1, true)
  return at == 1 or (at ~= nil and at == string.match(value, '^shared:[01]*\n()'))
end

-- How many of the permits below the limit are out.
function values.permitsOut(permits, limit)
  return permits == '' and 0 or select(2, string.gsub(string.sub(permits, 1, limit), '1', '1'))
end

-- Nil unless the key is shared.
function values.permits(value)
  return value and string.match(value, '^shared:([01]*)\n') or nil
end

function values.holder(value)
  value = string.match(value, '^shared:[01]*\n(.*)') or value
  return string.match(value, '^(.*)\n=[%d/,]+$') or value
end

-- Nil for a lock of release 0.1 or of another library. Of several sharers, the value tells only one's
-- proposal, which its token is never below.
function values.token(value)
  return tonumber(string.match(value, '\n=(%d+)[/,%d]*$') or '') or proposalOf(values.holder(value))
end

-- Whether `holder` is the same lease as `other`, but from before an adoption.
function values.precedes(holder, other)
  local function adoptions(one) return tonumber(string.match(one, '\n.*\n(%d+)$') or 0) end
  return string.match(holder, '^[^\n]*') == string.match(other, '^[^\n]*') and adoptions(holder) < adoptions(other)
end

return values
