uniform vec3 to_sun;

in vec3 point, facing, paint;
in vec4 glow;
in float opacity;

out vec4 result;

void main() {
    vec3 normal = normalize(facing);
    vec3 to_eye = normalize(eye - point);
    // Looking a little way out from the surface keeps it from shading itself.
    float sun = sunlight(point + normal * view_distance * 0.004) * smoothstep(-0.1, 0.9, dot(normal, to_sun));
    vec3 sky = mix(vec3(0.40, 0.42, 0.36), vec3(0.52, 0.56, 0.66), normal.y * 0.5 + 0.5);
    float edge = 1.0 - max(dot(normal, to_eye), 0.0);
    float shine = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 36.0) * sun;

    vec3 color = mix(paint, glow.rgb, glow.a) * (sky + vec3(0.62, 0.57, 0.48) * sun + 0.1 * (1.0 - edge));
    color += 0.1 * shine + 0.07 * HAZE * edge * edge * edge + glow.rgb * glow.a * (0.15 + edge * edge);
    result = for_screen(in_haze(color, distance(eye, point)));
    result.a = opacity;
}
