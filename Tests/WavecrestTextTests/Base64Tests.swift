import Testing
import WavecrestText

struct Base64Tests {
    @Test func encodes() {
        let encoded = ["", "f", "fo", "foo", "foobar"].map { Array($0.utf8).base64 }
        #expect(encoded == ["", "Zg==", "Zm8=", "Zm9v", "Zm9vYmFy"])
        #expect([UInt8]([0xFB, 0xFF]).base64 == "+/8=")
        #expect([UInt8]([0xFB, 0xFF]).base64URL == "-_8")
    }

    @Test func decodesWhatItEncodesAndSkipsLineBreaks() {
        for count in 253...256 {
            let bytes = (0..<count).map { UInt8($0) }
            #expect([UInt8].decodingBase64(bytes.base64.utf8) == bytes)
        }
        #expect([UInt8].decodingBase64("Zm9v\r\nYmE=".utf8) == Array("fooba".utf8))
    }
}
