// Each drop or flake falls for ever through a block of air that repeats, and is drawn in the copy in front of the eye.

uniform mat4 screen_from_world;
uniform vec4 eye, ahead;
// The seconds so far, 1 for snow or 0 for rain, and how stormy it is.
uniform vec4 fall;

out vec2 place;
out float strength;

const vec3 BLOCK = vec3(14.0, 9.0, 14.0);

void main() {
    // A drop is three vertices of one long draw. Instances would be slow in software graphics.
    int own = gl_VertexID % 3;
    vec2 corner = vec2(own & 1, own >> 1) * 4.0 - 1.0;
    uvec3 bits = uvec3(gl_VertexID / 3 + 1) * uvec3(1597334677u, 3812015801u, 2798796415u);
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    vec3 seed = vec3((bits ^ (bits >> 13u)) & 65535u) / 65535.0;
    float seconds = fall.x, snow = fall.y;
    vec3 way = mix(vec3(1.2, -9.0, 0.4), vec3(0.15, -0.8, 0.05), snow) * (0.8 + 0.4 * fract(seed.x * 37.0));
    vec3 sway = snow * 0.2 * vec3(sin(seconds * 1.3 + seed.y * 60.0), 0.0, cos(seconds + seed.z * 60.0));
    vec3 low = eye.xyz + ahead.xyz * 6.5 - BLOCK / 2.0;
    vec3 share = fract(seed + (way * seconds - low) / BLOCK);
    vec3 point = low + share * BLOCK + sway;

    float metres = distance(point, eye.xyz);
    vec3 across = normalize(cross(way, point - eye.xyz));
    vec3 along = mix(normalize(way) * (0.16 + 0.08 * fall.z), normalize(cross(across, point - eye.xyz)) * 0.022, snow);
    vec3 inset = min(share, 1.0 - share);
    strength = mix(0.45, 0.95, snow) * smoothstep(0.0, 0.06, min(min(inset.x, inset.y), inset.z))
        * smoothstep(0.6, 1.8, metres);
    place = corner * 1.75 + 0.75;
    point += across * place.x * mix(0.002 + metres * 0.0007, 0.022, snow) + along * place.y;
    gl_Position = screen_from_world * vec4(point, 1.0);
}
