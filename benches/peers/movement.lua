-- `walkers` and `runner`, written by hand in Lua. Runs under Lua 5.4 and LuaJIT.
-- Usage: movement.lua WORKLOAD [FRAMES]
-- Prints: workload, microseconds of CPU a frame, checksum.

local abs, floor, min = math.abs, math.floor, math.min

local ROWS = {
  "########################################",
  "#......................................#",
  "#......................................#",
  "#......................................#",
  "#..................##..................#",
  "#..........##................###.......#",
  "#...../#\\............/###\\.............#",
  "#..../###\\....#...../#####\\....../\\....#",
  "########################################",
}
local BLOCK, RISE, FALL, ACROSS = 1, 2, 3, #ROWS[1]
local tiles, cell = {}, {}
for row = 1, #ROWS do
  for column = 1, ACROSS do
    local sign = ROWS[row]:sub(column, column)
    tiles[(row - 1) * ACROSS + column] = sign == "#" and BLOCK or sign == "/" and RISE or sign == "\\" and FALL or 0
  end
end
for pixel = 0, ACROSS * 16 do cell[pixel] = floor(pixel / 16) end

-- Whether a box is on the ground. On a slope, only the box's nearest corner needs a test.
---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@return boolean
local function hits(left, top, width, height)
  local right, bottom = left + width - 1, top + height - 1
  for row = cell[top], cell[bottom] do
    for column = cell[left], cell[right] do
      local tile = tiles[row * ACROSS + column + 1]
      if tile ~= 0 then
        if tile == BLOCK then return true end
        local y = min(bottom - row * 16, 15)
        if tile == RISE then
          if min(right - column * 16, 15) + y >= 15 then return true end
        elseif y >= left - column * 16 then
          return true
        end
      end
    end
  end
  return false
end

local workloads = {}

function workloads.walkers()
  local all = {}
  for i = 0, 299 do
    all[i + 1] = { x = 20 + i * 2, y = 18 + i % 30, way = 1, pace = 0.75 + i % 8 * 0.25, rest = 0, fall = 0, number = i, turns = 0 }
  end

  local function step(w)
    if not hits(w.x + w.way, w.y, 10, 14) then
      w.x = w.x + w.way
    elseif not hits(w.x + w.way, w.y - 1, 10, 14) then
      w.x, w.y = w.x + w.way, w.y - 1
    else
      w.way, w.turns = -w.way, w.turns + 1
    end
  end

  local function frame(now)
    for i = 1, #all do
      local w = all[i]
      if (now + w.number) % 70 == 0 and hits(w.x, w.y + 1, 10, 14) then w.fall = -4.5 end
      w.rest = w.rest + w.pace
      while w.rest >= 1 do
        w.rest = w.rest - 1
        step(w)
      end
      w.fall = min(w.fall + 0.25, 5)
      local down = w.fall < 0 and -1 or 1
      for _ = 1, floor(abs(w.fall)) do
        if hits(w.x, w.y + down, 10, 14) then
          w.fall = 0
          break
        end
        w.y = w.y + down
      end
    end
  end

  return frame, function()
    local x, y, turns = 0, 0, 0
    for _, w in ipairs(all) do x, y, turns = x + w.x, y + w.y, turns + w.turns end
    return { x, y, turns }
  end
end

-- The tutorial's 26 events for one body, with the inputs of runner.replay.
function workloads.runner()
  local b = { x = 32, y = 96, h = 0, v = 0, ground = 0, jump = 0, gravity = 0, spd = 0, slope_x = 31, fired = false, sum = 0 }
  local function place() b.at_x, b.at_y = b.x, b.y end
  local function on_floor() return hits(b.at_x, b.at_y + 17, 16, 1) end
  local function in_floor() return hits(b.at_x, b.at_y + 16, 16, 1) end
  local function head() return hits(b.at_x, b.at_y, 16, 1) end
  local function left_side() return hits(b.at_x, b.at_y, 1, 15) end
  local function right_side() return hits(b.at_x + 16, b.at_y, 1, 15) end
  place()

  local function x_pass()
    if not right_side() and b.h > 0 then b.x = b.x + 1; place(); b.slope_x = b.x - 1 end
    if not left_side() and b.h < 0 then b.x = b.x - 1; place(); b.slope_x = b.x + 17 end
    if right_side() then b.x, b.h = b.x - 1, 0 end
    if left_side() then b.x, b.h = b.x + 1, 0 end
    if in_floor() then b.y = b.y - 1; place() end
    if b.ground == 1 and not on_floor() then b.y = b.y - 1; place() end
  end

  local function y_pass()
    if b.v > 0 then b.y = b.y - 1; place() end
    if b.v < 0 then b.y = b.y + 1; place() end
    if in_floor() then b.y = b.y - 1; place() end
    if head() then b.y = b.y + 1; place() end
  end

  local function frame(now)
    local right, fire = (now - 1) % 400 < 200, (now - 1) % 40 >= 28
    local left = not right
    if fire and not b.fired and on_floor() then b.v = b.jump end
    b.fired, b.spd = fire, 2
    if right and not right_side() and b.h < b.spd then b.h = b.h + 1 end
    if left and not left_side() and b.h > -b.spd then b.h = b.h - 1 end
    for _ = 1, abs(b.h) do x_pass() end
    if on_floor() then b.ground = 1 end
    if not on_floor() and not hits(b.slope_x, b.at_y + 18, 1, 1) then b.ground = 0 end
    b.gravity, b.jump = 4, 10
    if not fire and b.v > -b.gravity then b.v = b.v - 1 end
    if b.v > -b.gravity and not on_floor() then b.v = b.v - 1 end
    if in_floor() then b.v = 0 end
    if head() then b.v = 0 end
    for _ = 1, abs(b.v) do y_pass() end
    b.sum = b.sum + b.x + b.y
  end

    -- A sheet's whole numbers go round at 32 bits.
  return frame, function() return { b.x, b.y, (b.sum + 0x80000000) % 0x100000000 - 0x80000000 } end
end

local name, frames = arg[1], tonumber(arg[2] or 600)
local frame, checksum = workloads[name]()
collectgarbage()
local start = os.clock()
for now = 1, frames do frame(now) end
print(string.format("%s %.3f %s", name, (os.clock() - start) * 1e6 / frames, table.concat(checksum(), ",")))
