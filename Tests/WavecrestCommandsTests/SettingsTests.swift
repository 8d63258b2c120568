import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestCommands

struct SettingsTests {
    let directory: TemporaryDirectory
    let key = String(repeating: "k", count: 32)

    init() throws { directory = try TemporaryDirectory() }

    private func settings(
        _ variables: [String: String] = [:], flags: [String] = [], file: [UInt8]? = nil
    ) throws -> Settings {
        let config = try file.map { ["--config", try directory.write($0, named: "env")] } ?? []
        let arguments = try Arguments((flags + config)[...], for: ServeCommand(styles: []))
        return try Settings(
            Setting.all, flags: arguments.flags, environment: Environment(variables: variables))
    }

    private func fault(
        _ variables: [String: String] = [:], flags: [String] = [], file: String? = nil
    ) -> String {
        #expect(throws: Failure.self) {
            try settings(variables, flags: flags, file: file.map { Array($0.utf8) })
        }?.message ?? ""
    }

    @Test func flagsBeatVariablesWhichBeatTheFile() throws {
        let file = Array("WAVECREST_PORT=1\nWAVECREST_QUEUE=1\nWAVECREST_WORKERS=1".utf8)
        let read = try settings(
            ["WAVECREST_QUEUE": "2", "PORT": "2"],
            flags: ["--port=3", "--public-read", "--no-keep-source"], file: file
        ).service
        #expect([read.port, read.queue, read.workers] == [3, 2, 1])
        #expect(read.publicRead)
        #expect(!read.keepsSource)
        #expect(try settings(["PORT": "2"]).service.port == 2)
    }

    @Test func theFileBeatsTheVariablesOfOtherPrograms() throws {
        let read = try settings(
            ["AWS_REGION": "us-west-2", "PORT": "2"],
            file: Array("WAVECREST_S3_REGION=eu-west-1\nWAVECREST_PORT=1".utf8))
        #expect(read.bucket.region == "eu-west-1")
        #expect(read.service.port == 1)
        #expect(try settings(["AWS_REGION": "", "AWS_DEFAULT_REGION": "a"]).bucket.region == "a")
    }

    @Test func anOriginWithAWildcardIsRefused() {
        #expect(fault(["WAVECREST_CORS_ORIGINS": "https://*.example.com"]).contains("origins such"))
    }

    @Test func sizesAndDurationsHaveUnits() throws {
        let read = try settings([
            "WAVECREST_MAX_UPLOAD": "1.5 MB", "WAVECREST_MEMORY_CACHE": "2GiB",
            "WAVECREST_URL_TTL": "30m",
            "WAVECREST_STORE_BUDGET": "Unbounded", "XDG_DATA_HOME": "/data",
        ]).service
        #expect(
            [read.maxUpload, read.memoryCache, read.urlLifetime] == [1_500_000, 2 << 30, 1800])
        #expect(read.storeBudget == nil)
        #expect(read.storeDirectory == "/data/wavecrest")
    }

    @Test func aBudgetThatLostItsUnitIsRefused() {
        #expect(fault(flags: ["--store-budget", "20"]).contains("512MB"))
    }

    @Test func allFaultsComeTogetherAndShowNoSecret() {
        let message = fault(
            ["WAVECREST_API_KEY": key, "WAVECREST_SIGNING_KEYS": "hush", "WAVECREST_PORT": "x"],
            file: "QUEUE=3\nhush")
        for words in [
            "5 settings", "nearest is WAVECREST_API_KEYS", "32 characters", "not 'x'",
            "nearest is WAVECREST_QUEUE", "Line 2",
        ] {
            #expect(message.contains(words), "\(message)")
        }
        #expect(!message.contains("hush"))
        #expect(!message.contains(key))
    }

    @Test func aKeyIsNeverAFlagNorEmpty() throws {
        #expect(fault(flags: ["--api-keys", key]).contains("WAVECREST_API_KEYS_FILE"))
        #expect(fault(["WAVECREST_API_KEYS": ""]).contains("32 characters"))
        let path = try directory.write(Array("\(key)\r\n\(key)2\n".utf8), named: "keys")
        #expect(
            try settings(["WAVECREST_API_KEYS_FILE": path]).service.apiKeys == [key, key + "2"])
    }

    /// systemd passes on the lines that it understands as variables, and the server reads the file too.
    @Test(arguments: [
        "export WAVECREST_API_KEYS", "wavecrest_api_keys", "API_KEYS", "WAVCREST_API_KEYS",
        "WAVECREST_APIKEYS",
    ])
    func aMistypedKeyInTheServicesFileNeverLeavesItOpen(name: String) throws {
        let variables = name.contains(" ") ? [:] : [name: key]
        let line = "\(name)=\(key)"
        if name.uppercased().hasSuffix("WAVECREST_API_KEYS") {
            #expect(try settings(variables, file: Array(line.utf8)).service.apiKeys == [key])
        } else {
            #expect(fault(variables, file: line).contains("nearest is WAVECREST_API_KEYS"))
        }
        let unit = String(
            decoding: try Files.read(projectFile("config/wavecrest.service")), as: UTF8.self)
        #expect(unit.contains("serve --config"))
    }

    @Test(arguments: ["wavecrest_api_keys", "WAVCREST_API_KEYS", "export WAVECREST_API_KEYS"])
    func aMistypedVariableIsRefused(name: String) {
        #expect(fault([name: key]).contains("nearest is WAVECREST_API_KEYS"))
    }

    @Test func quotesThatDockerKeptAreNamed() {
        let message = fault(["WAVECREST_API_KEYS": "\"\(key)\""])
        #expect(message.contains("quotes"))
        #expect(!message.contains(key))
    }

    @Test func theFileMaySetTheVariablesOfLibcurl() throws {
        let file = Array("CURL_CA_BUNDLE=/ca.pem\nhttps_proxy=http://proxy".utf8)
        #expect(
            try settings(file: file).curlVariables == [
                "CURL_CA_BUNDLE": "/ca.pem", "https_proxy": "http://proxy",
            ])
    }

    @Test func theVariablesOfKubernetesArePassedOver() throws {
        let variables = [
            "WAVECREST_PORT": "tcp://10.0.0.1:80", "WAVECREST_SERVICE_HOST": "10.0.0.1",
            "WAVECREST_PORT_80_TCP": "x",
        ]
        #expect(try settings(variables).service.port == 8080)
    }

    @Test func anEnvFileReadsAsEditorsSaveIt() throws {
        let text =
            "\u{FEFF}# note\r\n\r\nexport WAVECREST_PORT = \"81\" # why\r\nWAVECREST_USER_AGENT=a#b c # why\r\n"
        for bytes in [Array(text.utf8), text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }] {
            let read = try settings(file: bytes).service
            #expect(read.port == 81)
            #expect(read.userAgent == "a#b c")
        }
        #expect(fault(file: "WAVECREST_PORT=1\nWAVECREST_PORT=2").contains("second time"))
    }

    @Test func theExampleAndTheDocsNameEverySetting() throws {
        let example = String(
            decoding: try Files.read(projectFile("config/wavecrest.env")), as: UTF8.self)
        let docs = String(decoding: try Files.read(projectFile("docs/settings.md")), as: UTF8.self)
        for setting in Setting.all {
            #expect(example.contains("#\(setting.variable)="), "\(setting.variable)")
            #expect(
                docs.contains(setting.variable.replacing("WAVECREST_", with: "") + "`"),
                "\(setting.variable)")
        }
        let lines = example.split(separator: "\n").filter {
            $0.hasPrefix("#WAVECREST_") || $0.hasPrefix("#AWS_")
        }
        let uncommented = lines.filter { !$0.hasSuffix("KEYS=") }.map { $0.dropFirst() }.joined(
            separator: "\n")
        #expect(try settings(file: Array(uncommented.utf8)).service.storeBudget == 2 << 30)
    }

    @Test func aQuotaBoundsTheProcessors() throws {
        try directory.write(Array("150000 100000\n".utf8), named: "cpu.max")
        #expect(availableProcessors(cgroups: directory.path, scheduled: 64) == 2)
        try directory.write(Array("max 100000\n".utf8), named: "cpu.max")
        #expect(availableProcessors(cgroups: directory.path, scheduled: 64) == 64)
    }
}
