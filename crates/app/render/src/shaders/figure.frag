uniform sampler2D picture;

in vec3 point, facing;
in vec2 place;
in vec4 paint, tinted;
// As `tones` takes it.
in vec3 finish;
#ifdef DRESSED
in float is_dyed;
#else
const float is_dyed = 0.0;
#endif
#ifdef BY_VERTEX
in vec3 by_sky, by_sun, by_lamps, always;
// Its place in the near shadow map, and how squarely it faces the sun.
in vec4 sunward;
#endif

out vec4 result;

#ifdef MAPPED
uniform sampler2D metal_map, normal_map, emission_map;

// The map's axes are worked out from how the texture lies on this triangle, so a file needs no tangents.
vec3 bumped(vec3 normal) {
    vec3 across = cross(dFdy(point), normal), down = cross(normal, dFdx(point));
    vec2 by_x = dFdx(place), by_y = dFdy(place);
    vec3 right = across * by_x.x + down * by_y.x, up = across * by_x.y + down * by_y.y;
    vec3 lean = texture(normal_map, place).xyz * 2.0 - 1.0;
    float scale = has_maps.y * sheen.z * inversesqrt(max(max(dot(right, right), dot(up, up)), 1e-30));
    return normalize((right * lean.x + up * lean.y) * scale + normal * mix(1.0, max(lean.z, 0.01), has_maps.y));
}
#endif

void main() {
    vec4 own = paint;
    float opacity = finish.x;
#ifdef TEXTURED
    vec4 texel = texture(picture, place);
    own *= vec4(pow(texel.rgb, vec3(2.2)), texel.a);
#endif
#ifndef SHADOW
    vec3 given = emission;
    vec4 gloss = sheen;
#ifdef BY_VERTEX
    vec3 normal = facing, plain_normal = normal;
#else
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing), plain_normal = normal;
#endif
#ifdef MAPPED
    gloss.xy *= mix(vec2(1.0), texture(metal_map, place).bg, has_maps.x);
    // As `looks` in figures.rs works it out.
    gloss.w = min(2.0 / (gloss.y * gloss.y * gloss.y * gloss.y + 1e-3), 300.0) + 8.0;
    given *= mix(vec3(1.0), pow(texture(emission_map, place).rgb, vec3(2.2)), has_maps.z);
    normal = bumped(normal);
#endif
#endif
#ifdef CUTS
    if (own.a < kept.x || own.a >= kept.y || opacity < kept.z || opacity >= kept.w) discard;
#endif
#ifndef SHADOW
#ifdef BY_VERTEX
    Tones toned = Tones(by_sky, by_sun, by_lamps, always);
#else
    Tones toned = tones(point, normal, own.rgb, tinted, finish, is_dyed, gloss, given);
    vec4 sunward = vec4(in_near_map(point, plain_normal), dot(normal, to_sun));
#endif
    float sun = smoothstep(-0.1, 0.95, sunward.w);
    if (sun > 0.0) sun *= sunlight(point, plain_normal, sunward.xyz);
    // Less of the sky reaches the foot of a wall.
    float open = 1.0 - 0.25 * has_ground * (1.0 - smoothstep(0.0, 0.3, abs(point.y))) * (1.0 - max(normal.y, 0.0));
    vec3 color = toned.by_sky * open + toned.by_sun * sun + toned.by_lamps * lamplight(point, normal) + toned.always;
#ifdef WATER
    color = as_water(color, point, sun);
#endif
#ifndef BY_VERTEX
    color = mix(haze, color, clarity(distance(eye, point)));
#endif
    result = for_screen(color);
    // See polish.rs.
    float glow = min(max(finish.z, manner.z) + max(max(given.r, given.g), given.b), 1.0);
    result.a = manner.y < 0.0 ? 1.0 - glow : opacity * mix(1.0, own.a, manner.y);
#endif
}
