uniform sampler2D drawn;

in vec2 place;

out vec4 result;

void main() {
    result = vec4(texture(drawn, place).rgb, 1.0);
}
