// What browsers, workers and Node all provide, for the folders that may use nothing else.
declare function atob(encoded: string): string;
declare function btoa(bytes: string): string;
declare class TextDecoder {
  constructor(label?: string, options?: { fatal?: boolean });
  decode(bytes?: Uint8Array, options?: { stream?: boolean }): string;
}
declare class TextEncoder {
  encode(text: string): Uint8Array<ArrayBuffer>;
}
