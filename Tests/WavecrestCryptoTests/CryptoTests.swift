import Testing
import WavecrestCrypto

@Suite struct CryptoTests {
    @Test(arguments: [
        ("", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
        ("abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        (
            "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
        ),
    ])
    func hashesAsTheStandardSays(message: String, digest: String) {
        #expect(SHA256.hash(Array(message.utf8)).hex == digest)
    }

    @Test func hashesInPiecesAndGoesOnAfterADigest() {
        var hash = SHA256()
        hash.update([])
        let empty = hash.finalize()
        for _ in 0..<1000 { hash.update([UInt8](repeating: 0x61, count: 1000)) }
        let million = hash.finalize().hex
        #expect(empty == SHA256.hash([]))
        #expect(million == "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0")
    }

    /// An empty key, and cases 2 and 6 of RFC 4231.
    @Test(arguments: [
        ([UInt8](), "", "b613679a0814d9ec772f95d778c35fc5ff1697c493715653c6c712144292c5ad"),
        (
            Array("Jefe".utf8), "what do ya want for nothing?",
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
        ),
        (
            [UInt8](repeating: 0xAA, count: 131),
            "Test Using Larger Than Block-Size Key - Hash Key First",
            "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54"
        ),
    ])
    func authenticatesAsTheStandardSays(key: [UInt8], message: String, code: String) {
        #expect(HMAC.sha256(key: key, message: Array(message.utf8)).hex == code)
    }

    @Test func checksumIsGMACHoweverItIsFed() {
        var checksum = Checksum()
        let empty = checksum.finalize()
        for piece in ["a", "", "bc"] { checksum.update(Array(piece.utf8)) }
        let whole = checksum.finalize()
        #expect(empty == 0x6130_7EFA_CEFC_E258)
        #expect(whole == 0xC27B_CF4D_0181_8225)
    }

    @Test func comparesContentAndLength() {
        #expect(constantTimeEquals([1, 2, 3], [1, 2, 3]))
        #expect(constantTimeEquals([], []))
        for other: [UInt8] in [[0, 2, 3], [1, 2, 0], [1, 2], [1, 2, 3, 4], []] {
            #expect(!constantTimeEquals([1, 2, 3], other))
        }
    }
}
