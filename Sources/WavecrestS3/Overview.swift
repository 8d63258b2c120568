// WavecrestS3: the `ObjectStore` of WavecrestStore, implemented for Amazon S3 and its compatibles.
//
// A bucket is S3's name for a collection of objects, and a key is the name of one object.
//
// `S3Bucket` turns each operation into `S3Request`s. `S3Connection` has libcurl sign and send them,
// and retries after temporary failures. Large files are uploaded in parts, and a download that breaks
// off is resumed by `ResumableStream`. `CredentialSource` says where the keys come from, and
// `CredentialCache` renews them.
