extension UInt8 {
    /// What this is worth as a hexadecimal digit of either case.
    package var hexValue: UInt8? {
        if self >= 0x30 && self <= 0x39 { return self - 0x30 }
        let lowercase = self | 0x20
        return lowercase >= 0x61 && lowercase <= 0x66 ? lowercase - 0x61 + 10 : nil
    }
}
