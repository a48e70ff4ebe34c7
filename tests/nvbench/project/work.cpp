// The library under test, which the benchmark only calls.
#ifndef ROUNDS
#define ROUNDS 1
#endif
#ifndef BIAS
#define BIAS 0
#endif

int add_up(int count)
{
    volatile int sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        sum = BIAS;
        for (int i = 0; i < count; i++)
            sum = sum + i % 3;
    }
    return sum;
}
