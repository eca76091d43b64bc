/** Unpacks compressed bytes, and stops as soon as they would be more than `limit`. */
export async function inflate(
  packed: Uint8Array,
  format: CompressionFormat,
  limit: number,
): Promise<Uint8Array | "damaged" | "tooLarge"> {
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next): void {
      if ((size += chunk.length) > limit) next.error();
      else next.enqueue(chunk);
    },
  });
  const stream = new Blob([packed.slice()]).stream().pipeThrough(new DecompressionStream(format));
  try {
    return new Uint8Array(await new Response(stream.pipeThrough(counter)).arrayBuffer());
  } catch {
    return size > limit ? "tooLarge" : "damaged";
  }
}
