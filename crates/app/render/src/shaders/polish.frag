uniform sampler2D drawn;
// What gather.frag made.
uniform sampler2D soft;

in vec2 place;

out vec4 result;

// Four taps of a mipmap, so that its texels do not show as squares.
vec4 blurred(float level, float texels) {
    vec2 step = exp2(level) * texels / vec2(textureSize(soft, 0));
    vec2 across = vec2(step.x, -step.y);
    return (textureLod(soft, place + step, level) + textureLod(soft, place - step, level)
        + textureLod(soft, place + across, level) + textureLod(soft, place - across, level)) / 4.0;
}

void main() {
    // A halo takes the same share of a picture of any size.
    float level = log2(float(textureSize(soft, 0).y) / 80.0);
    vec3 halo = min(0.45 * blurred(level, 0.75).rgb + 0.75 * blurred(level + 1.7, 0.75).rgb, 1.0);
    vec3 color = texture(drawn, place).rgb;
    // Shade is a little blue, and leaves colours rich.
    color *= pow(vec3(blurred(0.0, 0.5).a), vec3(1.0, 0.95, 0.8));
    result = vec4(color + halo * (1.0 - color), 1.0);
}
