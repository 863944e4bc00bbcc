/* exported decrypter */
// Decrypts what exercises/formats/web/encryption.py encrypts. SHA-256 is written out because plain http has no crypto.subtle.

function decrypter({ ciphertexts, salt, tagBytes }) {
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
  const initial = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
  const constants = primes.map((prime) => fractionBits(Math.cbrt(prime)));
  const turn = (word, by) => (word >>> by) | (word << (32 - by));
  const bytesOf = (word) => [24, 16, 8, 0].map((by) => (word >>> by) & 255);
  const xor = (bytes, mask) => bytes.map((byte, at) => byte ^ mask[at]);

  function sha256(message) {
    const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
    padded.set([...message, 128]);
    const view = new DataView(padded.buffer);
    view.setUint32(padded.length - 4, message.length * 8);
    let state = initial;
    for (let start = 0; start < padded.length; start += 64) {
      const words = [];
      let [a, b, c, d, e, f, g, h] = state;
      for (let at = 0; at < 64; at++) {
        if (at < 16) words[at] = view.getInt32(start + 4 * at);
        else {
          const [x, y] = [words[at - 15], words[at - 2]];
          const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
          words[at] = (words[at - 16] + words[at - 7] + mixed) | 0;
        }
        const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constants[at] + words[at];
        const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
      }
      state = [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]) | 0);
    }
    return state.flatMap(bytesOf);
  }

  function pbkdf2(secret, rounds, length) {
    const key = secret.length > 64 ? sha256(secret) : secret;
    const [inner, outer] = [0x36, 0x5c].map((pad) => Array.from({ length: 64 }, (_, at) => (key[at] ?? 0) ^ pad));
    const hmac = (message) => sha256([...outer, ...sha256([...inner, ...message])]);
    const stream = [];
    for (let block = 1; stream.length < length; block++) {
      let link = hmac([...new TextEncoder().encode(salt), ...bytesOf(block)]);
      let sum = link;
      for (let round = 1; round < rounds; round++) sum = xor(sum, (link = hmac(link)));
      stream.push(...sum);
    }
    return stream.slice(0, length);
  }

  // What was encrypted with this secret, or null.
  return (secret, rounds) => {
    const key = pbkdf2(secret, rounds, 32);
    const ciphertext = ciphertexts[btoa(String.fromCharCode(...pbkdf2(key, 1, tagBytes)))];
    if (!ciphertext) return null;
    const hidden = Uint8Array.from(atob(ciphertext), (character) => character.charCodeAt(0));
    return xor(hidden, pbkdf2(key, 1, tagBytes + hidden.length).slice(tagBytes));
  };
}
