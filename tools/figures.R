# Draws the README's pictures.
library(scribe)
set.seed(1)
simulation <- simulate_neurogenesis()
gate <- simulate_dynamics(model_motif("xor"), runs = 300, steps = 40)
figures <- list(
    network = plot(
        infer_network(simulation$dynamics), truth = simulation$truth
    ),
    response = plot_response(simulation$dynamics, "Mash1", "Brn2", delay = 5),
    logic = plot_logic(gate$dynamics, c("X", "Y"), "Z", delay = 15)
)
for (name in names(figures)) {
    ggplot2::ggsave(
        file.path("man", "figures", paste0(name, ".png")), figures[[name]],
        width = 5.5, height = 4.2, dpi = 100
    )
}
