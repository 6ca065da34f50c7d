/* Stands in for a library of Windows that pydantic needs and Wine 8 lacks. */
unsigned char SystemFunction036(void *bytes, unsigned long count); /* RtlGenRandom */

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
