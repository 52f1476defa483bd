uniform vec4 tone;

in vec2 place;
in float strength;

out vec4 result;

void main() {
    result = vec4(pow(tone.rgb, vec3(1.0 / 2.2)), strength * (1.0 - smoothstep(0.4, 1.0, length(place))));
}
