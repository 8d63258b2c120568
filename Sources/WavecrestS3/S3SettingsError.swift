/// Why a bucket's URL, region or credentials cannot be used. The message never holds a secret.
package struct S3SettingsError: Error {
    package let message: String
}
