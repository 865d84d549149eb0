// Four corners of a triangle strip for each quad.

// The screen's width and height, and then 1 to draw its top row first, as for a texture, or else -1.
uniform vec3 screen;

// The left, top, right and bottom, in pixels of the screen.
layout(location = 0) in vec4 in_sides;
// A point in the source, and the pixel whose middle lies on it.
layout(location = 1) in vec4 in_anchor;
// How far that point moves with each column, and with each row.
layout(location = 2) in vec4 in_steps;
// The left, top, width and height of the piece of the source that is drawn.
layout(location = 3) in vec4 in_piece;
// The left and top of the piece in the atlas, the tint as 0xrrggbb, and the flags plus an opacity up to 100.
// A solid quad takes nothing from the atlas, and has the opacity of its texels, up to 255, in place of the left.
layout(location = 4) in vec4 in_paint;

out vec2 place;
flat out vec4 anchor;
flat out vec4 steps;
flat out vec4 piece;
flat out ivec4 paint;

void main() {
    place = vec2((gl_VertexID & 1) == 0 ? in_sides.x : in_sides.z, gl_VertexID < 2 ? in_sides.y : in_sides.w);
    gl_Position = vec4((2.0 * place / screen.xy - 1.0) * vec2(1.0, screen.z), 0.0, 1.0);
    anchor = in_anchor;
    steps = in_steps;
    piece = in_piece;
    paint = ivec4(in_paint);
}
