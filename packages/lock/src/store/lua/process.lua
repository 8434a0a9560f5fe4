-- Names the server's process, from the text of INFO. A restart changes `run_id`. A promotion changes
-- `master_replid2`, which matters when a master is demoted, falls behind and is promoted again.

local process = {}

-- Nil where scripts may not call INFO.
function process.info()
  local ok, text = pcall(function() return call('INFO', 'server') .. call('INFO', 'replication') end)
  return ok and text or nil
end

function process.runId(info)
  return string.match(info or '', 'run_id:(%x+)')
end

function process.name(info)
  local runId = process.runId(info)
  return runId and string.sub(runId, 1, 12) .. string.sub(string.match(info, 'master_replid2:(%x+)') or '', 1, 6)
end

return process
