title: Machine-Learning Numerics
introduction: |
  Ten computations that libraries usually do for you. Write each one once, and you will know what its
  options mean. numpy is allowed everywhere.
sections:
  - title: Describing data
    introduction: Means and variances, and how to compute them without losing digits.
    problems: [standardize, covariance_matrix, gaussian_entropy]
  - title: Training
    introduction: Why the scale of the features decides how fast a model can learn.
    problems: [gradient_descent, batch_norm]
  - title: Filtering images
    problems: [gaussian_kernel, gaussian_blur]
  - title: Principal components
    introduction: Find the directions of greatest variance, then compress and classify with them.
    problems: [pca, pca_compress, pca_classify]
