uniform float lighting;
uniform sampler2D picture;
// The least and the most of the material's alpha that this pass draws, and then the same of the part's opacity.
uniform vec4 kept;
// 1 if the material's alpha lets what is behind show through, 0 if only the part's opacity does, and -1 if neither.
uniform float blending;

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

void main() {
    vec4 own = paint;
    float opacity = finish.x;
#ifdef TEXTURED
    vec4 texel = texture(picture, place);
    own *= vec4(pow(texel.rgb, vec3(2.2)), texel.a);
#endif
#ifdef CUTS
    if (own.a < kept.x || own.a >= kept.y || opacity < kept.z || opacity >= kept.w) discard;
#endif
#ifndef SHADOW
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec3 to_eye = normalize(eye - point);
    // Looking a little way out from the surface keeps it from shading itself.
    float sun = sunlight(point + normal * view_distance * 0.004) * smoothstep(-0.1, 0.9, dot(normal, to_sun));
    vec3 sky = mix(vec3(0.40, 0.42, 0.36), vec3(0.52, 0.56, 0.66), normal.y * 0.5 + 0.5);
    float edge = 1.0 - max(dot(normal, to_eye), 0.0);
    float shine = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 36.0) * sun;

    vec3 light = (sky + 0.1 * (1.0 - edge)) * shade_colour + vec3(0.62, 0.57, 0.48) * sun * sun_colour + lamplight(point, normal);
    // Paint leaves eyes and other dark details dark.
    float detail = max(0.1 + 0.9 * smoothstep(0.035, 0.06, max(max(own.r, own.g), own.b)), min(2.0 * finish.y + is_dyed, 1.0));
    vec3 color = mix(own.rgb, tinted.rgb * detail, tinted.a) * mix(mix(vec3(1.0), light, lighting), vec3(1.3), finish.z);
    color += lighting * (0.1 * shine * sun_colour + 0.07 * haze * edge * edge * edge) + tinted.rgb * finish.y * (0.15 + edge * edge);
    result = for_screen(in_haze(color, distance(eye, point)));
    result.a = blending < 0.0 ? 1.0 : opacity * mix(1.0, own.a, blending);
#endif
}
