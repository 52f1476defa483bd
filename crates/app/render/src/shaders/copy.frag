uniform sampler2D picture;

in vec2 place;

out vec4 result;

void main() {
    result = vec4(texture(picture, place).rgb, 1.0);
}
