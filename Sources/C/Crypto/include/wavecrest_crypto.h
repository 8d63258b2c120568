// libcrypto, loaded when it is first needed. Linking it would add a quarter to the start-up of
// every command and worker, and they hash nothing.
#pragma once

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <stdbool.h>

#define WAVECREST_CRYPTO_FUNCTIONS(X)                                                              \
    X(OPENSSL_init_crypto) X(CRYPTO_memcmp) X(HMAC)                                                \
    X(EVP_MD_fetch) X(EVP_MD_CTX_new) X(EVP_MD_CTX_copy_ex) X(EVP_MD_CTX_free)                     \
    X(EVP_Digest) X(EVP_DigestInit_ex) X(EVP_DigestUpdate) X(EVP_DigestFinal_ex)                   \
    X(EVP_CIPHER_fetch) X(EVP_CIPHER_CTX_new) X(EVP_CIPHER_CTX_copy) X(EVP_CIPHER_CTX_ctrl)        \
    X(EVP_CIPHER_CTX_free) X(EVP_EncryptInit_ex) X(EVP_EncryptUpdate) X(EVP_EncryptFinal_ex)

#define WAVECREST_CRYPTO_FIELD(name) __typeof__(name) *name;
typedef struct { WAVECREST_CRYPTO_FUNCTIONS(WAVECREST_CRYPTO_FIELD) } wavecrest_crypto;

/// False if the library, or a function of it, is missing.
bool wavecrest_crypto_load(wavecrest_crypto *functions);
