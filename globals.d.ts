declare const nacl: typeof import("tweetnacl");
