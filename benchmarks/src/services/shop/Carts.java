package shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.List;
import java.util.stream.Stream;

/** The fault: each visitor gets a session that never expires. */
class Carts implements Shop.Feature {
    record Suggestion(int product, String teaser) {}

    record Cart(List<Suggestion> suggestions) {}

    private final boolean fixed;

    Carts(boolean fixed) {
        this.fixed = fixed;
    }

    @Override
    public void serve(HttpServletRequest request, Catalog.Product product) {
        HttpSession session = request.getSession();
        session.setMaxInactiveInterval(-1);
        session.setAttribute(
                "cart",
                new Cart(Stream.generate(() -> new Suggestion(product.id(), Samples.text(400)))
                        .limit(20)
                        .toList()));
        if (fixed) {
            session.invalidate();
        }
    }
}
