/*
 * A part of boehm.c. It names Guile's objects by the tag in their first word, and a variable by its symbol, so that a path
 * says which definition holds the memory. No other text of the program leaves it. The tags are those of Guile 2.2 and 3.0.
 */

enum { GUILE_SYMBOL = 0x05, GUILE_VARIABLE = 0x07, GUILE_STRINGBUF = 0x27, GUILE_WIDE = 0x400, GUILE_VARIABLES = 1 << 17 };

/* A table from a variable to its symbol, which is never more than half full. */
static struct {
    uintptr_t variable, symbol;
} *guile_variables;

static size_t guile_variable_count;

static size_t guile_slot(uintptr_t variable) {
    size_t slot = variable / 16 % GUILE_VARIABLES;
    while (guile_variables[slot].variable != 0 && guile_variables[slot].variable != variable) slot = (slot + 1) % GUILE_VARIABLES;
    return slot;
}

static int guile_is_pair(const uintptr_t *object, size_t size, int kind) {
    return kind == NORMAL && size == 2 * sizeof *object && (object[0] & 1) == 0;
}

/* A module's table has a pair of a symbol and a variable for each definition. */
static int guile_note_variable(const uintptr_t *object, size_t size, int kind) {
    uintptr_t variable = guile_is_pair(object, size, kind) ? object[1] : 0, tag;
    if (is_pointer(variable) && GC_base((void *) variable) == (void *) variable && *(const uintptr_t *) variable == GUILE_VARIABLE
            && read_memory(object[0], &tag, sizeof tag) && (tag & 0x7f) == GUILE_SYMBOL) {
        guile_variables[guile_slot(variable)].symbol = object[0];
        guile_variables[guile_slot(variable)].variable = variable;
        guile_variable_count++;
    }
    return guile_variable_count < GUILE_VARIABLES / 2;
}

static void guile_find_variables(void) {
    if (!guile_variables) guile_variables = (__typeof__(guile_variables)) heapspy_map_(GUILE_VARIABLES * sizeof *guile_variables);
    if (guile_variables) {
        memset(guile_variables, 0, GUILE_VARIABLES * sizeof *guile_variables);
        guile_variable_count = 0;
        for_each_object(guile_note_variable);
    }
}

/* Adds a space and a variable's name, if it has one. A symbol points to a buffer: a tag, a length and the characters. */
static void guile_add_name(uintptr_t variable, char *name, size_t room) {
    uintptr_t symbol = guile_variables ? guile_variables[guile_slot(variable)].symbol : 0, buffer, head[2];
    size_t start = strlen(name) + 1, length;
    if (symbol && read_memory(symbol + sizeof symbol, &buffer, sizeof buffer) && read_memory(buffer, head, sizeof head)
            && (head[0] & (0x7f | GUILE_WIDE)) == GUILE_STRINGBUF) {
        length = head[1] < room - start ? head[1] : room - start - 1;
        if (read_memory(buffer + sizeof head, name + start, length)) {
            name[start - 1] = ' ';
            name[start + length] = 0;
        }
    }
}

/* Names an object by its Guile type, and returns whether the type is known. */
static int guile_class(const uintptr_t *object, size_t size, int kind, char *name, size_t room) {
    static const struct {
        uintptr_t tag;
        const char *name;
    } tags[] = {{GUILE_SYMBOL, "symbol"}, {GUILE_VARIABLE, "variable"}, {0x0d, "vector"}, {0x15, "string"}, {0x17, "number"},
            {0x1d, "hash table"}, {0x25, "fluid"}, {GUILE_STRINGBUF, "string buffer"}, {0x45, "procedure"}, {0x4d, "bytevector"}};
    uintptr_t first = object[0];
    const char *known = guile_is_pair(object, size, kind) ? "pair" : NULL;
    for (size_t each = 0; each < sizeof tags / sizeof *tags && kind <= NORMAL; each++) {
        if (tags[each].tag == (first & 0x7f)) known = tags[each].name;
    }
    if (kind == NORMAL && (first & 7) == 1 && is_pointer(first - 1)) known = "struct";
    heapspy_copy_(name, known, room);
    if (known && first == GUILE_VARIABLE) guile_add_name((uintptr_t) object, name, room);
    return known != NULL;
}
