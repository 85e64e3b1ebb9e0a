# Slow, obvious versions of the kernels, in double precision.

spread <- function(values) {
    sqrt(mean((values - mean(values))^2))
}

standardised <- function(x) {
    apply(as.matrix(x), 2, function(values) {
        if (spread(values) > 0) values / spread(values) else values
    })
}

max_distances <- function(x, scale) {
    unname(as.matrix(dist(if (scale) standardised(x) else x, "maximum")))
}

twin_weights <- function(x, bounded) {
    n <- NROW(x)
    distances <- as.matrix(dist(standardised(x) / (0.75 * n)^-0.2))
    inverse <- 1 / rowSums(exp(-distances^2 / 2))
    bound <- if (bounded) sqrt(n) else Inf
    stretch <- uniroot(
        function(s) mean(pmin(s * inverse, bound)) - 1, c(0, 2 * n),
        tol = 1e-12
    )$root
    pmin(stretch * inverse, bound)
}

# A function that says which samples are in each sample's ball.
twin_ball <- function(joint, k, ball) {
    radius <- apply(joint, 1, function(distances) sort(distances)[k + 1])
    slack <- 1e-11 * max(joint)
    structure(radius = radius, function(distances) {
        if (ball == "closed") {
            distances <= radius + slack & row(joint) != col(joint)
        } else {
            distances < radius - slack | distances <= slack
        }
    })
}

twin_cmi <- function(x, y, z, k = 5, uniform = FALSE, scale = TRUE,
                     ball = "open") {
    dx <- max_distances(x, scale)
    dy <- max_distances(y, scale)
    dz <- max_distances(z, scale)
    inside <- twin_ball(pmax(dx, dy, dz), k, ball)
    weights <- rep(1, NROW(x))
    if (uniform) {
        weights <- twin_weights(cbind(x, z), bounded = ball == "open")
    }
    mean(weights * (
        digamma(rowSums(inside(pmax(dx, dy, dz)))) -
            digamma(rowSums(inside(pmax(dx, dz)))) -
            digamma(inside(pmax(dy, dz)) %*% weights) +
            digamma(inside(dz) %*% weights)
    ))
}

twin_entropy <- function(x, k = 5, uniform = FALSE) {
    distances <- max_distances(x, scale = FALSE)
    inside <- twin_ball(distances, k, "open")
    radius <- attr(inside, "radius")
    weights <- if (uniform) twin_weights(x, bounded = TRUE) else 1
    mean(weights * (
        digamma(NROW(x)) - digamma(rowSums(inside(distances))) - log(weights) +
            ifelse(radius > 0, NCOL(x) * log(2 * radius), 0)
    ))
}

# `runs` is a list of genes x time matrices; `given` is named delays.
twin_rdi <- function(runs, regulator, target, delay, given = NULL, ...,
                     estimator = twin_cmi) {
    reach <- max(delay, given)
    lagged <- function(gene, lag) {
        unlist(lapply(runs, function(run) {
            run[gene, seq_len(ncol(run))[-seq_len(reach)] - lag]
        }))
    }
    z <- do.call(cbind, Map(lagged, c(target, names(given)), c(1, given)))
    estimator(lagged(regulator, delay), lagged(target, 0), z, ...)
}

twin_network <- function(runs, delays, conditions = 0, ...) {
    genes <- rownames(runs[[1]])
    score <- matrix(NA_real_, length(genes), length(genes))
    dimnames(score) <- list(genes, genes)
    delay <- score
    for (target in genes) {
        others <- setdiff(genes, target)
        for (gene in others) {
            scan <- sapply(delays, twin_rdi,
                runs = runs, regulator = gene, target = target, ...
            )
            score[gene, target] <- max(scan)
            delay[gene, target] <- delays[which.max(scan)]
        }
        ranked <- others[order(-score[others, target])]
        for (gene in if (conditions > 0) others) {
            given <- head(setdiff(ranked, gene), conditions)
            score[gene, target] <- twin_rdi(
                runs, gene, target, delay[gene, target],
                setNames(delay[given, target], given), ...
            )
        }
    }
    list(score = score, delay = delay)
}

twin_clr <- function(scores) {
    excess <- function(line) {
        z <- (line - mean(line, na.rm = TRUE)) / sd(line, na.rm = TRUE)
        ifelse(is.na(line), NA, pmax(z, 0, na.rm = TRUE))
    }
    sqrt(t(apply(scores, 1, excess))^2 + apply(scores, 2, excess)^2) / 2
}
