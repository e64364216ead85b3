--[[
Puts a glider.
]]
local g = golly()
g.putcells(g.parse("bo$2bo$3o!"))
