uniform sampler2D picture;
// The least and the most of the material's alpha that this pass draws, and then the same of the part's opacity.
uniform highp vec4 kept;
// Whether it is lit, how it blends, whether it glows and whether it ripples. It blends by 1 if the
// material's alpha lets what is behind show through, by 0 if only the part's opacity does, and by -1 if neither.
uniform vec4 manner;
// How much of a metal it is, how rough, and how deep its normal map.
uniform vec3 sheen;
uniform vec3 emission;

in vec3 point, facing;
in vec2 place;
in vec4 paint, tinted;
// Its opacity, how much of its tint is a glow and not paint, and how much it shines by itself.
in vec3 finish;
#ifdef DRESSED
in float is_dyed;
#else
const float is_dyed = 0.0;
#endif

out vec4 result;

#ifdef MAPPED
uniform sampler2D metal_map, normal_map, emission_map;
uniform vec3 has_maps;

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
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing), given = emission, plain_normal = normal;
    float metal = sheen.x, rough = sheen.y;
#ifdef MAPPED
    vec3 mapped = mix(vec3(1.0), texture(metal_map, place).rgb, has_maps.x);
    metal *= mapped.b;
    rough *= mapped.g;
    given *= mix(vec3(1.0), pow(texture(emission_map, place).rgb, vec3(2.2)), has_maps.z);
    normal = bumped(normal);
#endif
#endif
#ifdef CUTS
    if (own.a < kept.x || own.a >= kept.y || opacity < kept.z || opacity >= kept.w) discard;
#endif
#ifndef SHADOW
    vec3 to_eye = normalize(eye - point);
    float sun = sunlight(point, plain_normal) * smoothstep(-0.1, 0.95, dot(normal, to_sun));
    float edge = 1.0 - max(dot(normal, to_eye), 0.0);
    // Less of the sky reaches the foot of a wall.
    float open = 1.0 - 0.25 * has_ground * (1.0 - smoothstep(0.0, 0.3, abs(point.y))) * (1.0 - max(normal.y, 0.0));
    vec3 light = (mix(BOUNCE, SKY, normal.y * 0.5 + 0.5) + 0.1 * (1.0 - edge)) * open * shade_colour
        + SUN * sun * sun_colour + lamplight(point, normal);

    float sharpness = min(2.0 / (rough * rough * rough * rough + 1e-3), 300.0) + 8.0;
    vec3 glint = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), sharpness) * (0.02 + sharpness * 0.0025) * sun * sun_colour;
    // Smooth metal shows the bright sky over a darker ground, and rough metal looks like paint.
    float mirror = metal * (1.0 - rough * rough);
    vec3 scene = mix(BOUNCE * 0.5, vec3(1.25), smoothstep(-0.15 - rough, rough, reflect(-to_eye, normal).y)) * shade_colour;
    light = mix(light, 0.3 * light + 0.8 * scene + glint * 5.0, mirror);

    // Paint leaves eyes and other dark details dark.
    float detail = max(0.1 + 0.9 * smoothstep(0.035, 0.06, max(max(own.r, own.g), own.b)), min(2.0 * finish.y + is_dyed, 1.0));
    float glow = max(finish.z, manner.z);
    vec3 color = mix(own.rgb, tinted.rgb * detail, tinted.a) * mix(mix(vec3(1.0), light, manner.x), vec3(1.3), glow);
    color += manner.x * (glint + 0.07 * haze * edge * edge * edge) + tinted.rgb * finish.y * (0.15 + edge * edge) + given;
    if (manner.w > 0.0) color = as_water(color, point, sun);
    result = for_screen(in_haze(color, distance(eye, point)));
    // See polish.rs.
    glow = min(glow + max(max(given.r, given.g), given.b), 1.0);
    result.a = manner.y < 0.0 ? 1.0 - glow : opacity * mix(1.0, own.a, manner.y);
#endif
}
