package org.heapspy.analysis.conditions;

/** The operators of conditions. An unknown operand gives an unknown result, unless the other decides an and/or. */
enum Operator {
    OR("or"),
    AND("and"),
    EQUAL("="),
    UNEQUAL("!="),
    LESS("<"),
    AT_MOST("<="),
    MORE(">"),
    AT_LEAST(">="),
    PLUS("+"),
    MINUS("-"),
    TIMES("*"),
    OVER("/");

    final String written;

    Operator(String written) {
        this.written = written;
    }

    /**
     * Stores the results in {@code a}. The operator is the same for every tile, so the JIT hoists the switch out of the
     * loop.
     */
    void apply(double[] a, double[] b, int count) {
        for (int i = 0; i < count; i++) {
            a[i] = switch (this) {
                case OR -> a[i] == 1 || b[i] == 1 ? 1 : a[i] + b[i];
                case AND -> a[i] == 0 || b[i] == 0 ? 0 : a[i] * b[i];
                case EQUAL -> truth(a[i] == b[i], a[i] + b[i]);
                case UNEQUAL -> truth(a[i] != b[i], a[i] + b[i]);
                case LESS -> truth(a[i] < b[i], a[i] + b[i]);
                case AT_MOST -> truth(a[i] <= b[i], a[i] + b[i]);
                case MORE -> truth(a[i] > b[i], a[i] + b[i]);
                case AT_LEAST -> truth(a[i] >= b[i], a[i] + b[i]);
                case PLUS -> a[i] + b[i];
                case MINUS -> a[i] - b[i];
                case TIMES -> a[i] * b[i];
                case OVER -> b[i] == 0 ? Double.NaN : a[i] / b[i];
            };
        }
    }

    private static double truth(boolean holds, double sum) {
        return (holds ? 1 : 0) + 0 * sum;
    }
}
