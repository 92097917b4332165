import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';

// Stands in for the glow layer's stock shaders. It compiles them for any mesh that has no glow material of its own,
// and never draws with them: every mesh in its render list has one (see src/render/city-meshes.ts).
ShaderStore.ShadersStore.glowMapGenerationVertexShader = 'void main() { gl_Position = vec4(0); }';
ShaderStore.ShadersStore.glowMapGenerationPixelShader = 'void main() { gl_FragColor = vec4(0); }';
