-- wrk's script. It sends the requests in a file that requests.go wrote, and then prints its figures as JSON.
local forms, file, began, checked = {[0] = ''}, nil, 0, false

function init(args)
  for line in io.lines(args[1]) do forms[#forms + 1] = line end
  file = assert(io.open(args[2], 'rb'))
  io.write(os.clock(), '\n')
  io.flush()
end

function request()
  -- wrk throws the first request away.
  if not checked then
    checked = true
    return 'GET /readyz HTTP/1.1\r\nHost: bench\r\n\r\n'
  end
  local prefix = file:read(10)
  if not prefix then
    file:seek('set')
    prefix = file:read(10)
  end
  return file:read(tonumber(prefix:sub(7))) .. forms[tonumber(prefix:sub(1, 6))]
end

function done(summary, latency)
  local e = summary.errors
  io.write(string.format('{"Requests": %d, "Microseconds": %d, "Received": %d, "Errors": %d, "P50": %d, "P99": %d, "CPU": %f}\n',
    summary.requests, summary.duration, summary.bytes, e.connect + e.read + e.write + e.status + e.timeout,
    latency:percentile(50), latency:percentile(99), os.clock()))
end
