import WavecrestOptions
import WavecrestService
import WavecrestViews

struct OpenAPICommand: Command {
    let name = "openapi"
    let operands = ""
    let purpose = "Prints the API description."
    let options: [OptionSpec] = []
    let catalog: Catalog

    func run(_ arguments: Arguments, environment: Environment) throws -> ExitStatus {
        try Terminal.print(OpenAPI(RouteTable(catalog)).yaml)
        return .success
    }
}
