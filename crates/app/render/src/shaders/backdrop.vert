// The ray through the middle of the view, and what is added to it at the right and at the top.
// The first two end in the depth along a level ray, and how that grows with the ray's Y.
uniform vec4 rays[3];

out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = rays[0].xyz + rays[1].xyz * corner.x + rays[2].xyz * corner.y;
    gl_Position = vec4(corner, rays[0].w + rays[1].w * ray.y, 1.0);
}
