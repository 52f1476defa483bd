// How a figure's surface takes the light. figure.frag works it out for each pixel, or with
// BY_VERTEX, figure.vert does for each vertex.

uniform highp vec4 material[5];
// The least and the most of the material's alpha that this pass draws, and then the same of the part's opacity.
#define kept material[0]
// Whether it is lit, how it blends, and whether it glows. It blends by 1 if the material's alpha
// lets what is behind show through, by 0 if only the part's opacity does, and by -1 if neither.
#define manner material[1]
// How much of a metal it is, how rough, how deep its normal map, and how sharp its glint.
#define sheen material[2]
#define emission material[3].rgb
#define has_maps material[4].yzw

#ifndef SHADOW
// Its colour under all of the sky, in full sun, for each unit of lamplight, and whatever falls on it.
struct Tones {
    vec3 by_sky, by_sun, by_lamps, always;
};

// `gloss` is as `sheen`. `finish` is its opacity, how much of its tint is a glow and not paint, and
// how much it shines by itself.
Tones tones(vec3 point, vec3 normal, vec3 own, vec4 tinted, vec3 finish, float is_dyed, vec4 gloss, vec3 given) {
    vec3 to_eye = normalize(eye - point);
    float edge = 1.0 - max(dot(normal, to_eye), 0.0);
    vec3 glint = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), gloss.w)
        * (0.02 + gloss.w * 0.0025) * sun_colour;

    // Paint leaves eyes and other dark details dark.
    float detail = max(0.1 + 0.9 * smoothstep(0.035, 0.06, max(max(own.r, own.g), own.b)),
        min(2.0 * finish.y + is_dyed, 1.0));
    float glow = max(finish.z, manner.z);
    vec3 color = mix(own, tinted.rgb * detail, tinted.a), lit = color * (1.0 - glow) * manner.x;
    vec3 always = color * (1.0 + 0.3 * glow) - lit + given
        + manner.x * 0.07 * edge * edge * edge * haze + tinted.rgb * finish.y * (0.15 + edge * edge);
    vec3 glinting = vec3(manner.x);
#ifndef BY_VERTEX
    // Smooth metal shows the bright sky over a darker ground, and rough metal looks like paint.
    float rough = gloss.y, mirror = gloss.x * (1.0 - rough * rough);
    vec3 scene = mix(BOUNCE * 0.5, vec3(1.25), smoothstep(-0.15 - rough, rough, reflect(-to_eye, normal).y))
        * shade_colour;
    always += 0.8 * mirror * lit * scene;
    glinting += 5.0 * mirror * lit;
    lit *= 1.0 - 0.7 * mirror;
#endif
    vec3 sky = (mix(BOUNCE, SKY, normal.y * 0.5 + 0.5) + 0.1 * (1.0 - edge)) * shade_colour;
    return Tones(lit * sky, lit * SUN * sun_colour + glint * glinting, lit, always);
}
#endif
