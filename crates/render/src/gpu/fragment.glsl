precision highp float;
precision highp int;

// As in quads.rs.
const int ZOOMED = 0x100, REPEATS = 0x200, SOLID = 0x400, REPLACES = 0x800, COVERS = 0x1000, DARKENS = 0x2000;

uniform highp sampler2D atlas;
uniform vec3 screen;

in vec2 place;
flat in vec4 anchor;
flat in vec4 steps;
flat in vec4 piece;
flat in ivec4 paint;

out vec4 over;

bool has(int flag) {
    return (paint.w & flag) != 0;
}

vec4 bytes_at(ivec2 texel) {
    return floor(texelFetch(atlas, texel, 0) * 255.0 + 0.5);
}

// The atlas starts with the level's pixel for each column and then each row of a zoomed screen, 1024 to a line.
float unzoomed(float index) {
    return dot(bytes_at(ivec2(int(index) & 1023, int(index) >> 10)).rgb, vec3(65536.0, 256.0, 1.0));
}

void main() {
    vec2 pixel = floor(place);
    if (has(ZOOMED)) {
        pixel = vec2(unzoomed(pixel.x), unzoomed(screen.x + pixel.y));
    }
    vec2 moved = pixel - anchor.zw;
    vec2 texel = floor(anchor.xy + moved.x * steps.xy + moved.y * steps.zw) - piece.xy;
    if (has(REPEATS)) {
        texel -= piece.zw * floor((texel + 0.5) / piece.zw);
    }
    if (!(all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, piece.zw)))) {
        discard;
    }
    vec4 own = has(SOLID) ? vec4(255, 255, 255, paint.x) : bytes_at(paint.xy + ivec2(texel));

    // Rounded as software does. The halves keep a whole quotient from falling just short.
    vec3 tint = vec3(paint.z >> 16, (paint.z >> 8) & 255, paint.z & 255);
    vec3 colour = (has(REPLACES) ? tint : floor((own.rgb * tint + 0.5) / 255.0)) / 255.0;
    float opacity = floor((own.a * float(paint.w & 255) + 50.5) / 100.0) / 255.0;
    over = vec4((has(DARKENS) ? 1.0 - colour : colour) * opacity, has(COVERS) ? opacity : 0.0);
}
