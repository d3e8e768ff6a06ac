// Prints the Khronos validator's findings for one glTF as JSON. NODE_PATH must lead to gltf-validator.
const bytes = new Uint8Array(require('fs').readFileSync(process.argv[2]));
require('gltf-validator').validateBytes(bytes).then(report => console.log(JSON.stringify(report.issues)));
