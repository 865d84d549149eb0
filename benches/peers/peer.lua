-- The benchmark sheets, written by hand in Lua. Runs under Lua 5.4 and LuaJIT.
-- Usage: peer.lua WORKLOAD [FRAMES]
-- Prints: workload, microseconds of CPU a frame, checksum.
--
-- Each workload sets itself up and returns two functions: one frame, and the checksum.
-- No negative number reaches `%`, so it agrees with the sheets' `mod`.

local abs, floor = math.abs, math.floor

---@param list integer[]
---@return integer
local function sum(list)
  local total = 0
  for i = 1, #list do total = total + list[i] end
  return total
end

-- A table from pixel (0 to last) to cell (from 0). LuaJIT has no `//`, and a call
-- to math.floor in an inner loop would be unfair to Lua 5.4.
---@param size integer
---@param last integer
---@return table<integer, integer>
local function cell_lookup(size, last)
  local cell = {}
  for pixel = 0, last do cell[pixel] = floor(pixel / size) end
  return cell
end

---@type table<string, fun(): fun(), fun(): integer[]>
local workloads = {}

function workloads.loop()
  local state = { a = 0, b = 0, c = 0 }

  local function frame()
    local a, b, c = state.a, state.b, state.c
    for i = 0, 9999 do
      a = a + i % 7 + 1
      if a >= 1000 then
        a = a - 997
        b = b + 1
      end
      if a > 500 then c = (c + a) % 65521 end
    end
    state.a, state.b, state.c = a, b, c
  end

  return frame, function() return { state.a, state.b, state.c } end
end

function workloads.swarm()
  local X, Y, VX, VY = {}, {}, {}, {}
  for i = 0, 9999 do
    X[i + 1], Y[i + 1] = i * 37 % 1000, i * 91 % 1000
    VX[i + 1], VY[i + 1] = i % 7 - 3, i % 5 - 2
  end

  local function frame()
    local X, Y, VX, VY = X, Y, VX, VY
    for i = 1, #X do
      local vx, vy = VX[i], VY[i]
      local x, y = X[i] + vx, Y[i] + vy
      X[i], Y[i] = x, y
      if x < 0 then VX[i] = abs(vx) elseif x > 1000 then VX[i] = -abs(vx) end
      if y < 0 then VY[i] = abs(vy) elseif y > 1000 then VY[i] = -abs(vy) end
    end
  end

  ---@param list integer[]
  ---@return integer
  local function weighted_sum(list)
    local total = 0
    for i = 1, #list do total = (total + i * (list[i] + 3)) % 1000003 end
    return total
  end

  return frame, function() return { weighted_sum(X), weighted_sum(Y) } end
end

function workloads.fallers()
  -- The sheet's rows repeat every 25 tiles.
  local CAVE = {
    "#########################",
    "###..#####...##..####..##",
    ".#.....##.....#....#.....",
    ".........................",
    ".........................",
    "..........##.............",
    "...###..............#....",
    "....#..........##........",
    "........#................",
    ".........................",
    ".........................",
    "#...........#.........#..",
    "##...#.....###...#...###.",
    "###.###..#####..###.#####",
    "#########################",
  }
  local COLUMNS, ROWS = 250, #CAVE
  local WIDTH, HEIGHT = COLUMNS * 16, ROWS * 16
  local tile = cell_lookup(16, WIDTH - 1)

  local solid = {}
  for row, pattern in ipairs(CAVE) do
    for column = 0, COLUMNS - 1 do
      local at = column % #pattern + 1
      solid[(row - 1) * COLUMNS + column + 1] = pattern:sub(at, at) == "#"
    end
  end

  -- Whether a 16 x 16 box overlaps a solid tile. Its corners cover every tile that it is on.
  ---@param left integer
  ---@param top integer
  ---@return boolean
  local function overlaps(left, top)
    local right, bottom = left + 15, top + 15
    if bottom < 0 or top >= HEIGHT or right < 0 or left >= WIDTH then return false end
    local first = (tile[left] or 0) + 1
    local last = (tile[right] or COLUMNS - 1) + 1
    local upper = (tile[top] or 0) * COLUMNS
    local lower = (bottom < HEIGHT and tile[bottom] or ROWS - 1) * COLUMNS
    return solid[lower + first] or solid[lower + last] or solid[upper + first] or solid[upper + last]
  end

  local X, Y, VY, hits = {}, {}, {}, {}
  for i = 0, 199 do
    X[i + 1], Y[i + 1] = i * 19, 48 + i % 2 * 96 + i * 13 % 17
    VY[i + 1], hits[i + 1] = 1, 0
  end

  local function frame()
    local X, Y, VY, hits, overlaps = X, Y, VY, hits, overlaps
    for _ = 1, 8 do
      for i = 1, #X do
        local y = Y[i] + VY[i]
        Y[i] = y
        if overlaps(X[i], y) then
          VY[i] = -VY[i]
          hits[i] = hits[i] + 1
        end
      end
    end
  end

  return frame, function() return { sum(Y), sum(hits) } end
end

function workloads.bullets()
  local SX, SY, VX = {}, {}, {}
  for i = 0, 1999 do
    SX[i + 1], SY[i + 1], VX[i + 1] = i * 53 % 2000, i * 97 % 2000, i % 5 + 2
  end
  local TX, TY, hits, last_hit = {}, {}, {}, {}
  ---@param x integer
  ---@param y integer
  local function add_target(x, y)
    local t = #TX + 1
    TX[t], TY[t], hits[t], last_hit[t] = x % 2000, y % 2000, 0, 0
  end
  for i = 0, 399 do add_target(i * 131, i * 211) end
  for i = 0, 99 do add_target(i * 131 + 2, i * 211 + 7) end

  -- A uniform grid of linked lists, rebuilt each frame. A target is entered in every cell where
  -- the top left of an overlapping shot could be, so a shot looks in one cell.
  local SIDE = 64
  local cell = cell_lookup(32, SIDE * 32 - 1)
  local head, entry_cell, entry_target, entry_next = {}, {}, {}, {}
  for c = 1, SIDE * SIDE do head[c] = 0 end
  local entries, now = 0, 0

  ---@param c integer
  ---@param t integer
  local function enter(c, t)
    local e = entries + 1
    entry_cell[e], entry_target[e], entry_next[e] = c, t, head[c]
    head[c], entries = e, e
  end

  local function frame()
    local SX, SY, VX, TX, TY = SX, SY, VX, TX, TY
    local cell, head, entry_cell, entry_target, entry_next = cell, head, entry_cell, entry_target, entry_next
    entries, now = 0, now + 1

    for t = 1, #TX do
      local x, y = TX[t], (TY[t] + 1) % 2000
      TY[t] = y
      local first, last = (cell[x - 3] or 0) + 1, cell[x + 15] + 1
      local upper, lower = (cell[y - 3] or 0) * SIDE, cell[y + 15] * SIDE
      enter(upper + first, t)
      if last ~= first then enter(upper + last, t) end
      if lower ~= upper then
        enter(lower + first, t)
        if last ~= first then enter(lower + last, t) end
      end
    end

    for s = 1, #SX do
      local x, y = (SX[s] + VX[s]) % 2000, SY[s]
      local struck = false
      local e = head[cell[y] * SIDE + cell[x] + 1]
      while e ~= 0 do
        local t = entry_target[e]
        local dx, dy = x - TX[t], y - TY[t]
        if dx > -4 and dx < 16 and dy > -4 and dy < 16 then
          struck = true
          -- A target is picked once, however many shots are on it.
          if last_hit[t] ~= now then last_hit[t], hits[t] = now, hits[t] + 1 end
        end
        e = entry_next[e]
      end
      SX[s] = struck and (x + 701) % 2000 or x
    end

    for e = 1, entries do head[entry_cell[e]] = 0 end
  end

  return frame, function() return { sum(hits), sum(SX) } end
end

function workloads.barrage()
  local X, Y, VX, VY, life = {}, {}, {}, {}, {}
  local count, now, hits = 0, 0, 0

  local function frame()
    local X, Y, VX, VY, life = X, Y, VX, VY, life
    now = now + 1
    for i = 0, 999 do
      local n = count + i + 1
      X[n], Y[n] = (i * 37 + now * 11) % 1000, (i * 91 + now * 7) % 1000
      VX[n], VY[n], life[n] = i % 7 - 3, i % 5 - 2, 5 + i % 11
    end
    local ship, kept = now * 3 % 1000, 0
    for i = 1, count + 1000 do
      local x, y, left = X[i] + VX[i], Y[i] + VY[i], life[i] - 1
      if x > ship - 4 and x < ship + 16 and y > 496 and y < 516 then
        hits = hits + 1
      elseif left > 0 then
        kept = kept + 1
        X[kept], Y[kept], VX[kept], VY[kept], life[kept] = x, y, VX[i], VY[i], left
      end
    end
    count = kept
  end

  return frame, function() return { hits, count } end
end

function workloads.branches()
  local state = { start = 1, number = 1, steps = 0, highest = 0 }

  local function frame()
    local start, number, steps, highest = state.start, state.number, state.steps, state.highest
    for _ = 1, 10000 do
      if number == 1 then
        start = start % 9973 + 1
        number = start
      elseif number % 2 == 0 then
        number = number / 2
      else
        number, steps = 3 * number + 1, (steps + 1) % 1000003
      end
      if number > highest then highest = number end
    end
    state.start, state.number, state.steps, state.highest = start, number, steps, highest
  end

  return frame, function() return { state.start, state.steps, floor(state.highest) } end
end

function workloads.life()
  -- An empty border spares every test of bounds.
  local WIDE = 66
  local now, next_cells = {}, {}
  for i = 1, WIDE * WIDE do now[i], next_cells[i] = 0, 0 end
  local dice, living, total = 1, 0, 0

  local function frame()
    local now, next_cells = now, next_cells
    for _ = 1, 100 do
      dice = (dice * 75 + 74) % 65537
      now[(floor(dice / 64) % 64 + 1) * WIDE + dice % 64 + 2] = 1
    end
    for y = 1, 64 do
      for i = y * WIDE + 2, y * WIDE + 65 do
        local near = now[i - WIDE - 1] + now[i - WIDE] + now[i - WIDE + 1] + now[i - 1]
          + now[i + 1] + now[i + WIDE - 1] + now[i + WIDE] + now[i + WIDE + 1]
        if near == 3 then next_cells[i] = 1 elseif near == 2 then next_cells[i] = now[i] else next_cells[i] = 0 end
      end
    end
    local count = 0
    for y = 1, 64 do
      for i = y * WIDE + 2, y * WIDE + 65 do
        now[i] = next_cells[i]
        count = count + next_cells[i]
      end
    end
    living, total = count, (total + count) % 1000003
  end

  return frame, function() return { living, total } end
end

function workloads.words()
  local names = { "Ada", "Brunhilde", "Cy", "Dolores", "Edmund" }
  local now, letters, found = 0, 0, 0

  local function frame()
    now = now + 1
    for i = 0, 199 do
      local label = names[i % 5 + 1] .. " has " .. (now * 7 + i * 13) % 1000 .. " coins"
      letters = (letters + #label) % 1000003
      if label:find("7", 1, true) and label:sub(1, 2):upper() ~= "CY" then found = found + 1 end
    end
  end

  return frame, function() return { letters, found } end
end

local name, frames = arg[1], tonumber(arg[2] or 600)
if not workloads[name] or not frames or frames < 1 or frames % 1 ~= 0 then
  io.stderr:write("usage: peer.lua loop|swarm|fallers|bullets|barrage|branches|life|words [FRAMES]\n")
  os.exit(2)
end

local frame, checksum = workloads[name]()
collectgarbage()
local start = os.clock()
for _ = 1, frames do frame() end
local seconds = os.clock() - start
print(string.format("%s %.2f %s", name, seconds * 1e6 / frames, table.concat(checksum(), ",")))
